import { LRUCache } from "lru-cache";
import { z } from "zod";
import { refuse } from "./errors.ts";
import { snowflake } from "./ids.ts";
import { checked, choices, distinct, words } from "./limits.ts";
import { checkSpecification } from "./openapi.ts";

export const COMMAND = { slash: 1, userMenu: 2, messageMenu: 3 } as const;

export const OPTION = {
  subcommand: 1,
  group: 2,
  string: 3,
  integer: 4,
  boolean: 5,
  user: 6,
  channel: 7,
  role: 8,
  mentionable: 9,
  number: 10,
  attachment: 11,
} as const;

const NAME = /^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u;

const option = z.looseObject({
  type: z.literal(Object.values(OPTION)),
  name: z.string().regex(NAME),
  description: words(100),
  required: z.boolean().optional(),
  autocomplete: z.boolean().optional(),
  choices: choices.optional(),
  min_value: z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER).optional(),
  max_value: z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER).optional(),
  min_length: z.int().min(0).max(6000).optional(),
  max_length: z.int().min(1).max(6000).optional(),
  get options() {
    return z.array(option).max(25).optional();
  },
});

const command = z.looseObject({
  type: z.literal(Object.values(COMMAND)).default(COMMAND.slash),
  name: words(32),
  description: z.string().max(100).default(""),
  default_member_permissions: z.string().regex(/^\d+$/).nullable().default(null),
  options: z.array(option).max(25).optional(),
});

export type Option = z.infer<typeof option>;
type Definition = z.infer<typeof command>;
export type Command = Definition & { id: string };

export function isBranch({ type }: Option): boolean {
  return type === OPTION.subcommand || type === OPTION.group;
}

/** Most servers get the same long list, so each list is checked once. */
const checkedLists = new LRUCache({ max: 20, memoMethod: definitionsIn });

function definitionsIn(json: string): Definition[] {
  const definitions = checked(z.array(command).max(100), JSON.parse(json));
  if (!distinct(definitions.map(({ type, name }) => `${type} ${name}`))) refuse(50035, "command names must be unique");
  for (const definition of definitions) {
    checkCommand(definition);
    checkSpecification("command", definition);
  }
  return definitions;
}

/** A bulk overwrite: all are taken or none, and a command that was there before keeps its id. */
export function overwriteCommands(before: Command[], body: unknown): Command[] {
  return checkedLists.memo(JSON.stringify(body ?? null)).map((definition) => {
    const known = before.find(({ type, name }) => type === definition.type && name === definition.name);
    return { ...definition, id: known?.id ?? snowflake() };
  });
}

function checkCommand(definition: Definition): void {
  const { type, name, description, options = [] } = definition;
  if (type !== COMMAND.slash) {
    if (description || options.length > 0) refuse(50035, `${name}: a menu command has no description or options`);
    return;
  }
  if (!NAME.test(name)) refuse(50035, `${name}: a name is lowercase letters, digits, - and _`);
  if (!description.trim()) refuse(50035, `${name}: a slash command needs a description`);
  const size = characters(definition);
  if (size > 8000) refuse(50035, `${name}: ${size} characters, where 8000 is the most`);
  checkOptions(name, options);
}

function checkOptions(path: string, options: Option[], parent?: Option): void {
  const need = (holds: boolean, rule: string) => holds || refuse(50035, `${path}: ${rule}`);
  const branches = options.filter(isBranch);
  const firstOptional = options.findIndex((it) => !it.required);
  need(distinct(options.map((it) => it.name)), "option names must be unique");
  need(branches.length === 0 || branches.length === options.length, "subcommands cannot stand beside options");
  need(firstOptional < 0 || firstOptional > options.findLastIndex((it) => it.required), "required options come first");
  if (parent?.type === OPTION.subcommand) need(branches.length === 0, "a subcommand holds only options");
  if (parent?.type === OPTION.group) {
    need(
      options.every((it) => it.type === OPTION.subcommand),
      "a group holds only subcommands",
    );
  }
  for (const each of options) {
    if (isBranch(each)) checkOptions(`${path} ${each.name}`, each.options ?? [], each);
    else checkSuggestions(`${path} ${each.name}`, each);
  }
}

function checkSuggestions(path: string, { type, autocomplete, choices = [] }: Option): void {
  if (!autocomplete && choices.length === 0) return;
  if (autocomplete && choices.length > 0) refuse(50035, `${path}: autocomplete cannot go with choices`);
  if (type !== OPTION.string && type !== OPTION.integer && type !== OPTION.number) {
    refuse(50035, `${path}: only text and numbers have choices or autocomplete`);
  }
  if (choices.some(({ value }) => (typeof value === "string") !== (type === OPTION.string))) {
    refuse(50035, `${path}: a choice must have its option's type`);
  }
}

function characters(part: Pick<Option, "name" | "description" | "choices" | "options">): number {
  const texts = [part.name, part.description, ...(part.choices ?? []).flatMap(({ name, value }) => [name, value])];
  return (part.options ?? []).reduce((sum, each) => sum + characters(each), texts.join("").length);
}
