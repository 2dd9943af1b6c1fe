import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from "kysely";
import { createLedgerTables } from "./001-ledger.ts";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const table = (name: string): CreateTableBuilder<string, "server"> =>
    db.schema.createTable(name).addColumn("server", "text", required);
  const index = (on: string, ...columns: string[]): Promise<void> =>
    db.schema
      .createIndex(`${on}_by_${columns[0]}`)
      .on(on)
      .columns(["server", ...columns])
      .execute();

  await table("servers")
    .addColumn("seq", "integer", required)
    .addColumn("hash", "text", required)
    .addColumn("battles", "integer", required)
    .addColumn("secret", "text", required)
    .addPrimaryKeyConstraint("servers_key", ["server"])
    .execute();

  await table("entries")
    .addColumn("seq", "integer", required)
    .addColumn("format", "integer", required)
    .addColumn("prev", "text", required)
    .addColumn("next", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("battle", "integer", required)
    .addColumn("hidden", "integer", required)
    .addColumn("digest", "text", required)
    .addColumn("hash", "text", required)
    .addColumn("code", "text", required)
    .addColumn("interaction", "text")
    .addColumn("body", "text", required)
    .addPrimaryKeyConstraint("entries_key", ["server", "seq"])
    .addUniqueConstraint("entries_once", ["server", "interaction"])
    .execute();
  await index("entries", "code");
  await index("entries", "battle", "seq");

  await table("battles")
    .addColumn("number", "integer", required)
    .addColumn("ruleset", "text", required)
    .addColumn("version", "integer", required)
    .addColumn("action", "text", required)
    .addColumn("title", "text")
    .addColumn("input", "text", required)
    .addColumn("outcome", "text")
    .addColumn("roller", "text", required)
    .addColumn("code", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("state", "text", required)
    .addColumn("hidden", "integer", required)
    .addColumn("amended", "integer", required)
    .addPrimaryKeyConstraint("battles_key", ["server", "number"])
    .execute();
  await index("battles", "ruleset", "number");
  await index("battles", "state", "number");
  await index("battles", "at", "number");

  await table("tags")
    .addColumn("tag", "text", required)
    .addColumn("battle", "integer", required)
    .addColumn("side", "text")
    .addPrimaryKeyConstraint("tags_key", ["server", "tag", "battle"])
    .execute();

  await table("petitions")
    .addColumn("seq", "integer", required)
    .addColumn("answer", "integer", required)
    .addPrimaryKeyConstraint("petitions_key", ["server", "seq"])
    .execute();
  await index("petitions", "answer", "seq");

  await table("settings")
    .addColumn("key", "text", required)
    .addColumn("value", "text", required)
    .addPrimaryKeyConstraint("settings_key", ["server", "key"])
    .execute();

  await table("faces")
    .addColumn("sides", "integer", required)
    .addColumn("face", "integer", required)
    .addColumn("count", "bigint", required)
    .addPrimaryKeyConstraint("faces_key", ["server", "sides", "face"])
    .execute();

  await table("unshown")
    .addColumn("battle", "integer", required)
    .addPrimaryKeyConstraint("unshown_key", ["server", "battle"])
    .execute();

  await table("drafts")
    .addColumn("id", "text", required)
    .addColumn("member", "text", required)
    .addColumn("content", "text", required)
    .addColumn("expires", "bigint", required)
    .addPrimaryKeyConstraint("drafts_key", ["server", "id"])
    .execute();

  await table("registrations")
    .addColumn("digest", "text", required)
    .addPrimaryKeyConstraint("registrations_key", ["server"])
    .execute();

  await createLedgerTables(db);
}
