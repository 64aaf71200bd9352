package scalalib

var timeFunctions = table{}

func timeConstant(string) Value { return nil }
