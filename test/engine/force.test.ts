import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { testCases } from "../support/rules.ts";

testCases(kalranian, "forces");
