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
    <!-- The jar runs on users' clusters, and Spark 3.5 runs on no later Java. -->
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>

    <!-- The jar is compiled against the oldest Spark that it supports, and links on the later ones. -->
    <spark3.version>3.5.10</spark3.version>
    <spark4.version>4.3.0</spark4.version>
    <!-- The Spark that the launcher embeds and the conformance module tests on. -->
    <embedded.spark.version>${spark4.version}</embedded.spark.version>
    <embedded.scala.version>2.13</embedded.scala.version>
    <embedded.classpath>classpath</embedded.classpath>
    <antlr.version>4.13.2</antlr.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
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
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.7.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.7.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/*/java/**/*.java</include>
                <include>bench/*.java</include>
                <include>trials/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <inherited>false</inherited>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>25</version>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>3.10</version>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The tests on Spark 3.5, whose Hadoop does not start on Java 25: -Pspark3 -Djava17.home=FOLDER -->
    <profile>
      <id>spark3</id>
      <properties>
        <embedded.spark.version>${spark3.version}</embedded.spark.version>
        <embedded.scala.version>2.12</embedded.scala.version>
        <embedded.classpath>classpath-spark3</embedded.classpath>
        <jvm>${java17.home}/bin/java</jvm>
      </properties>
    </profile>

    <!-- Tests against real servers and Apache Pig itself. They need PostgreSQL's programs and -Djava17.home. -->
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
                  <version>2.54.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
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
