import { expect, test } from "vitest";
import { checkSpecification, hasSpecification, loadSpecification } from "./openapi.ts";

test("what the bot sends is checked against Discord's OpenAPI description", ({ skip }) => {
  if (!hasSpecification) console.warn("Skipped: with no DISCORD_OPENAPI, only the stand-in's own limits are checked.");
  skip(!hasSpecification, "DISCORD_OPENAPI is not set");
  loadSpecification();
  checkSpecification("post", { content: "Norvane wins" });
  expect(() => checkSpecification("post", { content: 7 })).toThrow("openapi.json");
});
