<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pigonspark</groupId>
    <artifactId>pig-on-spark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pig-on-spark-embedded-spark</artifactId>
  <description>Fetches the Spark that the launcher uses where the machine has none.</description>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${embedded.scala.version}</artifactId>
      <version>${embedded.spark.version}</version>
    </dependency>
    <dependency>
      <!-- For the Hive metastore behind HCatLoader and HCatStorer. -->
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_${embedded.scala.version}</artifactId>
      <version>${embedded.spark.version}</version>
    </dependency>
    <dependency>
      <groupId>joda-time</groupId>
      <artifactId>joda-time</artifactId>
      <version>2.15.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/${embedded.classpath}</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
