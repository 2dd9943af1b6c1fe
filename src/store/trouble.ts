const TROUBLES: [RegExp, string][] = [
  [/database is locked|lock timeout/i, "is locked by another program"],
  [/read-?only/i, "is read-only"],
  [/disk is full|no space left|ENOSPC/i, "is full"],
  [/disk I\/O error/i, "cannot be written; its disk may be full"],
  [/not a database|malformed/i, "is damaged, or is not a database"],
  [/unable to open|EACCES|ENOTDIR|EISDIR|EEXIST/i, "cannot be opened"],
  [/password authentication|role ".*" does not exist|password must be/i, "refused the user name or password"],
  [/(relation|table) ".*" already exists/i, "holds another program's tables under names that Umpire needs"],
  [/database ".*" does not exist/i, "does not exist"],
  [
    /ECONNREFUSED|ENOTFOUND|connection terminated|terminating connection|trying to connect|not queryable/i,
    "cannot be reached",
  ],
];

/** What is wrong with the database, if that is what the error is about. Neither driver has error classes to go by. */
export function databaseTrouble(error: unknown): string | undefined {
  const message = error instanceof AggregateError ? error.errors.join() : String(error);
  const trouble = TROUBLES.find(([sign]) => sign.test(message));
  return trouble && `The database ${trouble[1]}.`;
}
