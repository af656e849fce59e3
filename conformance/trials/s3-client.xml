<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pigonspark</groupId>
  <artifactId>pig-on-spark-trial-s3-client</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Hadoop's S3 client for a Spark. Set hadoop.version to that of Spark's own Hadoop.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${hadoop.version}</version>
    </dependency>
  </dependencies>
</project>
