<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pigonspark</groupId>
  <artifactId>pig-on-spark-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>pig-on-spark</name>
  <description>Runs Apache Pig Latin scripts, unchanged, on Apache Spark 3.5 and 4.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>parser</module>
    <module>planner</module>
    <module>spark-translator</module>
    <module>submit</module>
    <module>embedded-spark</module>
    <module>packaging</module>
    <module>conformance</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>

    <!-- The jar is compiled against the oldest Spark that it supports, and links on the later ones. -->
    <spark3.version>3.5.10</spark3.version>
    <spark4.version>4.3.0</spark4.version>
    <!-- The Spark that the launcher embeds and the conformance module tests on. -->
    <embedded.spark.version>${spark3.version}</embedded.spark.version>
    <embedded.scala.version>2.12</embedded.scala.version>
    <antlr.version>4.13.2</antlr.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.5.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.10.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/*/java/**/*.java</include>
                <include>bench/*.java</include>
              <include>trials/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.90.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>spark4</id>
      <!-- Spark 3.5's Hadoop does not start on these JDKs. -->
      <activation>
        <jdk>[23,)</jdk>
      </activation>
      <properties>
        <embedded.spark.version>${spark4.version}</embedded.spark.version>
        <embedded.scala.version>2.13</embedded.scala.version>
      </properties>
    </profile>

    <!-- Tests against real servers and Apache Pig itself. They need PostgreSQL's programs. -->
    <profile>
      <id>servers</id>
      <modules>
        <module>servers</module>
      </modules>
    </profile>

    <!-- The formatter check, Error Prone, NullAway and javac's own warnings. A user's first build goes without. -->
    <profile>
      <id>lint</id>
      <properties>
        <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -XepOpt:NullAway:AnnotatedPackages=io.pigonspark -XepOpt:NullAway:UnannotatedSubPackages=io.pigonspark.parser.grammar</errorprone.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <!-- Driver and executors always run the same jar, so serialised forms need no version. -->
                <arg>-Xlint:all,-processing,-serial,-path,-classfile</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone.flags} -Xep:NullAway:WARN</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.2</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
