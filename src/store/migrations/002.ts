import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";

/** Its type, and the value that it has unless given one. With no such value it may be null. */
type Column = [type: "text" | "integer" | "bigint", usual?: string | number];

/** `server` is every table's first column, and leads every key and index. A table with no `key` is one of 001's. */
interface TableChange {
  columns: Record<string, Column>;
  key?: string[];
  indexes?: Record<string, string[]>;
}

const CHANGES: Record<string, TableChange> = {
  battles: { columns: { sides: ["text"] } },
  nations: { columns: { aliases: ["text", "[]"], units: ["text", "{}"] } },
  engagements: { columns: { detail: ["text", "{}"] }, indexes: { state_nation: ["state", "nation"] } },
  belligerents: { columns: { nation: ["integer"] }, indexes: { nation_left: ["nation", "left"] } },
  armies: {
    columns: {
      id: ["integer"],
      nation: ["integer"],
      name: ["text"],
      place: ["text"],
      troops: ["bigint"],
      full: ["bigint"],
      units: ["text"],
      traits: ["text"],
      apart: ["text"],
      disbanded: ["integer"],
    },
    key: ["id"],
    indexes: { nation: ["nation", "disbanded"] },
  },
  servers: { columns: { hides: ["integer", 0] } },
  cards: { columns: { battle: ["integer"], channel: ["text"], message: ["text"] }, key: ["battle"] },
  responses: { columns: { request: ["integer"], seq: ["integer"] }, key: ["request", "seq"] },
  calendar: { columns: { months: ["integer"], days: ["integer"], battles: ["integer", 0] } },
  orders: {
    columns: {
      seq: ["integer"],
      side: ["text"],
      place: ["integer"],
      nation: ["integer"],
      army: ["integer"],
      author: ["text"],
      state: ["text"],
    },
    key: ["seq", "side", "place"],
    indexes: { state: ["state"], author: ["author", "state"], nation: ["nation", "state"] },
  },
  turns: { columns: { seq: ["integer"], turn: ["integer"], item: ["integer"], report: ["integer"] }, key: ["seq"] },
  done: { columns: { nation: ["integer"] }, key: ["nation"] },
  handovers: {
    columns: { nation: ["integer"], seq: ["integer"], at: ["bigint"], owner: ["text"] },
    key: ["nation", "seq"],
  },
};

function defaulting(usual: Column[1]): (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder {
  return (column) => (usual === undefined ? column : column.notNull().defaultTo(usual));
}

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  for (const [name, { columns, key, indexes = {} }] of Object.entries(CHANGES)) {
    let table = schema.createTable<string>(name).addColumn<string>("server", "text", (column) => column.notNull());
    for (const [column, [type, usual]] of Object.entries(columns)) {
      if (key) table = table.addColumn(column, type, defaulting(usual));
      else await schema.alterTable(name).addColumn(column, type, defaulting(usual)).execute();
    }
    if (key) await table.addPrimaryKeyConstraint(`${name}_key`, ["server", ...key]).execute();
    for (const [by, indexed] of Object.entries(indexes)) {
      await schema
        .createIndex(`${name}_by_${by}`)
        .on(name)
        .columns(["server", ...indexed])
        .execute();
    }
  }

  await sql`
    update calendar set battles = (
      select coalesce(max(battle), 0) from entries where entries.server = calendar.server and entries.seq < calendar.seq)`.execute(
    db,
  );
  // Migration 001 knows a war's nations by name alone.
  await sql`
    update belligerents set nation = (
      select min(id) from nations where nations.server = belligerents.server and nations.key = belligerents.key)`.execute(
    db,
  );
  await sql`create index battles_hidden on battles (server, number) where hidden = 1`.execute(db);
  await sql`update servers set hides = 1 where server in (select server from battles where hidden = 1)`.execute(db);
}
