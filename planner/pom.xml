<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pigonspark</groupId>
    <artifactId>pig-on-spark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pig-on-spark-planner</artifactId>
  <description>Syntax tree to typed logical plan, and its rewrites.</description>

  <dependencies>
    <dependency>
      <groupId>io.pigonspark</groupId>
      <artifactId>pig-on-spark-parser</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
