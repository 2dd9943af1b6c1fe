import { type Kysely, sql } from "kysely";

/** All of these followed from the log, which is now folded in memory instead. */
const DROPPED = [
  ...["battles", "tags", "faces", "petitions", "responses", "settings"],
  ...["nations", "renames", "handovers", "movements", "engagements", "armies", "wars", "belligerents"],
  ...["calendar", "orders", "turns", "done"],
];

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await sql`create index entries_deadlines on entries (server, seq) where kind = 'deadline'`.execute(db);
  for (const table of DROPPED) await schema.dropTable(table).execute();
  for (const column of ["battles", "hides"]) await schema.alterTable("servers").dropColumn(column).execute();

  await schema
    .createTable("owed")
    .addColumn("server", "text", (column) => column.notNull())
    .addColumn("report", "integer", (column) => column.notNull())
    .addColumn("channel", "text", (column) => column.notNull())
    .addColumn("posted", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("owed_key", ["server", "report"])
    .execute();
}
