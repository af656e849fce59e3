/**
 * Runs the classes that users have compiled against Apache Pig's interfaces. No other package knows Pig's jar, and this
 * one uses neither its parser, its planner nor its engines to run a script.
 */
package io.pigonspark.spark.bridge;
