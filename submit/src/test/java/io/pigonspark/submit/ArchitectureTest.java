package io.pigonspark.submit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.pigonspark");

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("parser")
                .definedBy("io.pigonspark.parser..")
                .layer("planner")
                .definedBy("io.pigonspark.planner..")
                .layer("translator")
                .definedBy("io.pigonspark.spark..")
                .layer("submit")
                .definedBy("io.pigonspark", "io.pigonspark.submit..")
                .whereLayer("submit")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("translator")
                .mayOnlyBeAccessedByLayers("submit")
                .whereLayer("planner")
                .mayOnlyBeAccessedByLayers("translator", "submit")
                .check(CLASSES);
    }

    @Test
    void theParserAndThePlannerKnowNoEngine() {
        noClasses()
                .that()
                .resideInAnyPackage("io.pigonspark.parser..", "io.pigonspark.planner..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache..", "scala..")
                .check(CLASSES);
    }

    @Test
    void antlrStaysInsideTheParser() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.pigonspark.parser", "io.pigonspark.parser.grammar")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.antlr..", "io.pigonspark.parser.grammar")
                .check(CLASSES);
    }

    @Test
    void loweringMakesAProgramAndNoDatasets() {
        noClasses()
                .that()
                .resideInAnyPackage("..spark.lowering", "..spark.program", "..spark.function")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.spark.sql")
                .check(CLASSES);
    }

    @Test
    void twoClassesReachIntoSparksInternals() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(SparkInternals|BlockShuffle).*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.spark.sql.execution..",
                        "org.apache.spark.sql.catalyst.plans..",
                        "scala.collection..")
                .check(CLASSES);
    }

    @Test
    void onlyTheBridgeKnowsApachePig() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..spark.bridge")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.pig..")
                .check(CLASSES);
    }

    @Test
    void pigsOwnParserPlannerAndEnginesRunNoScript() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "org\\.apache\\.pig\\.(PigServer|Main|PigRunner|newplan\\..*|tools\\.(grunt|parameters)\\..*|parser\\.(Query|Ast|Logical).*|.*(Launcher|Compiler|ExecutionEngine))")
                .check(CLASSES);
    }
}
