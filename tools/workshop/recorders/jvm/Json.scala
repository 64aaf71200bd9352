package org.apache.spark.scheduler

import scala.jdk.CollectionConverters._

import com.fasterxml.jackson.databind.JsonNode

private object Json {
  /** The elements of an array; none if the field is absent. */
  def items(node: JsonNode): List[JsonNode] = node.elements.asScala.toList

  def ints(node: JsonNode): List[Int] = items(node).map(_.asInt)

  /** The members of an object, as text; none if the field is absent. */
  def fields(node: JsonNode): Map[String, String] =
    node.fieldNames.asScala.map(name => name -> node.get(name).asText).toMap
}
