import { z } from "zod";
import { refuse } from "./errors.ts";

const LINK_STYLE = 5;

/** Discord trims text before it asks whether there is any. */
export function words(most: number) {
  return z.string().max(most).regex(/\S/, "must not be blank");
}

export function distinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}

export function checked<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  return refuse(50035, result.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`).join("; "));
}

const picture = z.looseObject({ url: z.string().regex(/^(https?|attachment):\/\/\S+$/) });

const embed = z
  .looseObject({
    title: z.string().max(256).optional(),
    description: z.string().max(4096).optional(),
    color: z.int().min(0).max(0xffffff).optional(),
    author: z.looseObject({ name: words(256) }).optional(),
    fields: z
      .array(z.object({ name: words(256), value: words(1024), inline: z.boolean().optional() }))
      .max(25)
      .optional(),
    footer: z.looseObject({ text: words(2048) }).optional(),
    image: picture.optional(),
    thumbnail: picture.optional(),
  })
  .refine((it) => embedTexts(it).length > 0 || it.image || it.thumbnail, "an embed must not be empty");

export type Embed = z.infer<typeof embed>;

interface EmbedWords {
  author?: { name: string };
  title?: string;
  description?: string;
  fields?: { name: string; value: string }[];
  footer?: { text: string };
}

export function embedTexts({ author, title, description, fields = [], footer }: EmbedWords): string[] {
  const texts = [author?.name, title, description, ...fields.flatMap((it) => [it.name, it.value]), footer?.text];
  return texts.filter((text): text is string => Boolean(text));
}

const button = z
  .object({
    type: z.literal(2),
    style: z.int().min(1).max(LINK_STYLE),
    label: words(80).optional(),
    emoji: z.looseObject({}).optional(),
    custom_id: z.string().min(1).max(100).optional(),
    url: z.url().max(512).optional(),
    disabled: z.boolean().optional(),
  })
  .refine((it) => it.label || it.emoji, "a button needs a label or an emoji")
  .refine(
    (it) => (it.style === LINK_STYLE ? it.url && !it.custom_id : it.custom_id && !it.url),
    "a link button needs a url, any other a custom_id, and none has both",
  );

const selectOption = z.object({
  label: words(100),
  value: z.string().min(1).max(100),
  description: z.string().max(100).optional(),
  default: z.boolean().optional(),
});

const select = z
  .object({
    type: z.literal(3),
    custom_id: z.string().min(1).max(100),
    placeholder: z.string().max(150).optional(),
    options: z.array(selectOption).min(1).max(25),
    min_values: z.int().min(0).max(25).default(1),
    max_values: z.int().min(1).max(25).default(1),
    required: z.boolean().default(true),
  })
  .refine(({ options }) => distinct(options.map(({ value }) => value)), "a value must be unique in its select")
  .refine(
    ({ options, min_values, max_values }) => min_values <= max_values && max_values <= options.length,
    "max_values must lie between min_values and the number of options",
  )
  .refine(
    ({ options, max_values }) => options.filter((it) => it.default).length <= max_values,
    "no more than max_values options may be defaults",
  );

export type Select = z.infer<typeof select>;

const row = z.object({
  type: z.literal(1),
  components: z
    .array(z.discriminatedUnion("type", [button, select]))
    .min(1)
    .max(5)
    .refine((all) => all.length === 1 || all.every(({ type }) => type === 2), "a select must have its row to itself"),
});

export type Row = z.infer<typeof row>;

const ids = z.array(z.string().regex(/^\d{17,20}$/)).max(100);

const allowedMentions = z
  .object(
    { parse: z.array(z.enum(["users", "roles", "everyone"])).optional(), users: ids.optional(), roles: ids.optional() },
    "must be set on every send and edit",
  )
  .refine(
    ({ parse, users, roles }) =>
      !(parse?.includes("users") && users?.length) && !(parse?.includes("roles") && roles?.length),
    "a kind cannot be both parsed and listed",
  );

export const messageBody = z.object({
  content: z.string().max(2000).nullish(),
  embeds: z
    .array(embed)
    .max(10)
    .refine((embeds) => embeds.flatMap(embedTexts).join("").length <= 6000, "must total at most 6000 characters")
    .nullish(),
  components: z
    .array(row)
    .max(5)
    .refine(
      (rows) => distinct(rows.flatMap((it) => it.components.flatMap((each) => each.custom_id ?? []))),
      "a custom_id must be unique in its message",
    )
    .nullish(),
  attachments: z
    .array(z.object({ id: z.coerce.string() }))
    .max(10)
    .nullish(),
  allowed_mentions: allowedMentions,
  flags: z.int().nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});
export type MessageBody = z.infer<typeof messageBody>;

const textInput = z
  .object({
    type: z.literal(4),
    custom_id: z.string().min(1).max(100),
    style: z.literal([1, 2]),
    label: z.null("belongs on the Label around a text input").optional(),
    value: z.string().max(4000).optional(),
    placeholder: z.string().max(100).optional(),
    required: z.boolean().default(true),
    min_length: z.int().min(0).max(4000).default(0),
    max_length: z.int().min(1).max(4000).default(4000),
  })
  .refine(
    ({ value, min_length, max_length }) => !value || (value.length >= min_length && value.length <= max_length),
    "a filled-in value must fit min_length and max_length",
  );

const checkbox = z.object({
  type: z.literal(23),
  custom_id: z.string().min(1).max(100),
  default: z.boolean().default(false),
});

const fileUpload = z.object({
  type: z.literal(19),
  custom_id: z.string().min(1).max(100),
  required: z.boolean().default(true),
});

const input = z.discriminatedUnion("type", [
  textInput,
  checkbox,
  fileUpload,
  select.refine((it) => !it.required || it.min_values > 0, "a required select needs a min_values of 1 or more"),
]);

export type Input = z.infer<typeof input>;

export const modalBody = z.object({
  custom_id: z.string().min(1).max(100),
  title: words(45),
  components: z
    .array(z.object({ type: z.literal(18), label: words(45), description: words(100).optional(), component: input }))
    .min(1)
    .max(5)
    .refine(
      (labels) => distinct(labels.map((it) => it.component.custom_id)),
      "a custom_id must be unique in its modal",
    ),
});

export const choices = z
  .array(z.object({ name: words(100), value: z.union([z.string().min(1).max(100), z.number()]) }))
  .max(25);
export type Choice = z.infer<typeof choices>[number];
