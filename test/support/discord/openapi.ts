import { existsSync, readFileSync } from "node:fs";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { refuse } from "./errors.ts";

const SPECIFICATION =
  process.env.DISCORD_OPENAPI ?? new URL("../../../../shared/discord/openapi.json", import.meta.url);

const SCHEMAS = {
  command: "ApplicationCommandUpdateRequest",
  reply: "CreateMessageInteractionCallbackRequest",
  update: "UpdateMessageInteractionCallbackRequest",
  choices: "ApplicationCommandAutocompleteCallbackRequest",
  modal: "ModalInteractionCallbackRequest",
  followUp: "IncomingWebhookRequestPartial",
  editReply: "IncomingWebhookUpdateRequestPartial",
  post: "MessageCreateRequest",
  editPost: "MessageEditRequestPartial",
};

export type BodyKind = keyof typeof SCHEMAS;
export const hasSpecification = existsSync(SPECIFICATION);

const validators = new Map<string, ValidateFunction | undefined>();

/** Compiles every schema ahead of time, so that the bot's three seconds are not spent on it. */
export function loadSpecification(): void {
  if (!hasSpecification || validators.size > 0) return;
  const { schemas } = JSON.parse(readFileSync(SPECIFICATION, "utf8")).components;
  // The specification asks for a number here, but Discord documents and takes a string.
  schemas[SCHEMAS.command].properties.default_member_permissions = { type: ["string", "null"] };
  const ajv = new Ajv2020({ strict: false, validateSchema: false, validateFormats: false, inlineRefs: false });
  ajv.addSchema({ components: { schemas } }, "discord");
  for (const [kind, name] of Object.entries(SCHEMAS)) {
    validators.set(kind, ajv.compile({ $ref: `discord#/components/schemas/${name}` }));
  }
}

/** Refuses a body that Discord's published OpenAPI description forbids, where there is a copy of it. */
export function checkSpecification(kind: BodyKind, body: unknown): void {
  const validate = validators.get(kind);
  if (!validate || validate(body)) return;
  // Every branch of a union complains; those that got deepest are nearest the cause.
  const errors = (validate.errors ?? []).toSorted((a, b) => b.instancePath.length - a.instancePath.length);
  const reasons = new Set(errors.map((error) => `${error.instancePath} ${error.message}`));
  refuse(50035, `${[...reasons].slice(0, 4).join("; ")} (openapi.json)`);
}
