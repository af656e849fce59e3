<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pigonspark</groupId>
    <artifactId>pig-on-spark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pig-on-spark-packaging</artifactId>
  <description>The archive and the wheel.</description>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>io.pigonspark</groupId>
      <artifactId>pig-on-spark-submit</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>python3</executable>
              <arguments>
                <argument>packages.py</argument>
                <argument>${project.build.directory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
