<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pigonspark</groupId>
    <artifactId>pig-on-spark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pig-on-spark-conformance</artifactId>
  <description>Tests of the built jar: cases recorded from Apache Pig, the examples and the command line.</description>

  <properties>
    <the.jar>${project.basedir}/../submit/target/pig-on-spark.jar</the.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pigonspark</groupId>
      <artifactId>pig-on-spark-submit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- Spark must get the ANTLR that it was built with. -->
        <exclusion>
          <groupId>org.antlr</groupId>
          <artifactId>antlr4-runtime</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.pigonspark</groupId>
      <artifactId>pig-on-spark-embedded-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.8</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- The jars that scripts register. They stay off the tests' class path. -->
            <id>libraries</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.pig</groupId>
                  <artifactId>piggybank</artifactId>
                  <version>0.17.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.datafu</groupId>
                  <artifactId>datafu-pig</artifactId>
                  <version>1.6.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.python</groupId>
                  <artifactId>jython-standalone</artifactId>
                  <version>2.7.4</version>
                </artifactItem>
              </artifactItems>
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}/libraries</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- The tests run the jar that users get, in place of the modules that it is made from. -->
          <classpathDependencyExcludes>io.pigonspark:*,info.picocli:picocli,org.apache.pig:pig</classpathDependencyExcludes>
          <additionalClasspathElements>${the.jar}</additionalClasspathElements>
          <!-- Scripts name their files relative to the working folder, which a JVM cannot change. -->
          <workingDirectory>${project.build.directory}/work</workingDirectory>
          <systemPropertyVariables>
            <project.root>${project.basedir}/..</project.root>
            <the.jar>${the.jar}</the.jar>
          </systemPropertyVariables>
          <argLine>-Xmx3g -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -Duser.timezone=UTC -Dfile.encoding=UTF-8 -Djava.io.tmpdir="${project.build.directory}"
            --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED
            --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</argLine>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
