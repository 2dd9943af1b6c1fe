/** An error's words, what they mean, and what the host can do. The drivers have no error classes to go by. */
const TROUBLES: [sign: RegExp, state: string, remedy: string][] = [
  [/database is locked|lock timeout/i, "is locked by another program", "close that program, or try again"],
  [/is being restored/, "is being restored from a backup", "wait, or run umpire restore again if it was interrupted"],
  [/read-?only/i, "is read-only", "let Umpire's user write to it, or give DATABASE_URL the primary server"],
  [/disk is full|no space left|ENOSPC/i, "is full", "free some space"],
  [/disk I\/O error/i, "cannot be written; its disk may be full", "free some space, or check the disk"],
  [/not a database|malformed/i, "is damaged, or is not a database", "check DATABASE_URL, or restore a backup"],
  [
    /unable to open|failed to open database|EACCES|ENOTDIR|EISDIR|EEXIST/i,
    "cannot be opened",
    "check that DATABASE_URL names a file that Umpire's user may write",
  ],
  [
    /password authentication|role ".*" does not exist|password must be/i,
    "refused the user name or password",
    "correct them in DATABASE_URL",
  ],
  [
    /permission denied (for|to)|must be owner|no schema has been selected|not permitted to log in/i,
    "gives Umpire's user too few rights",
    "make that user the owner of the database, its schema and Umpire's tables, or put the owner in DATABASE_URL",
  ],
  [
    /self.signed certificate|unable to (verify the first|get (local )?issuer) certificate/i,
    "has a certificate that this machine does not trust",
    "save your provider's CA certificate, and end DATABASE_URL with ?sslmode=verify-full&sslrootcert=/path/to/ca.pem",
  ],
  [
    /certificate's altnames|certificate (has expired|is not yet valid)/i,
    "has a certificate that is out of date or for another name",
    "use your provider's own host name in DATABASE_URL, or sslmode=no-verify to encrypt without checking",
  ],
  [
    /does not support SSL/i,
    "does not offer TLS",
    "turn it on there or, on a network that you trust, put sslmode=disable in DATABASE_URL",
  ],
  [
    /pg_hba\.conf.*(no encryption|SSL off)|(SSL|TLS)( connection is)? required|connection is insecure/i,
    "refused a connection without TLS",
    "end DATABASE_URL with ?sslmode=require, and check that it admits this machine",
  ],
  [
    /Invalid URL/,
    "has an address that cannot be read",
    "in the password of DATABASE_URL, write # as %23, / as %2F and ? as %3F",
  ],
  [/pg_hba\.conf/i, "does not admit this machine", "add this machine to its allowed addresses"],
  [/too many (clients|connections)|connection slots/i, "has no connection to spare", "close some, or raise its limit"],
  [
    /(relation|table) ".*" already exists/i,
    "holds another program's tables under names that Umpire needs",
    "name an empty one in DATABASE_URL",
  ],
  [/database ".*" does not exist/i, "does not exist", "create it, or correct its name in DATABASE_URL"],
  [/database system is|terminating connection/i, "cannot be reached while it restarts", "try again in a minute"],
  [
    /E(CONN(REFUSED|RESET)|NOTFOUND|AI_AGAIN|TIMEDOUT|PIPE|(HOST|NET)UNREACH)|connection terminated|trying to connect|not queryable|went silent/i,
    "cannot be reached",
    "check that it is running and that DATABASE_URL has its host and port, then try again",
  ],
];

function troubleIn(error: unknown): (typeof TROUBLES)[number] | undefined {
  const message = error instanceof AggregateError ? error.errors.join() : String(error);
  return TROUBLES.find(([sign]) => sign.test(message));
}

/** For a member: what is wrong with the database, if that is what the error is about. */
export function databaseTrouble(error: unknown): string | undefined {
  const [, state] = troubleIn(error) ?? [];
  return state && `The database ${state}.`;
}

/** For the host: the same, with its remedy. */
export function databaseAdvice(error: unknown): string | undefined {
  const [, state, remedy] = troubleIn(error) ?? [];
  return state && `The database ${state}: ${remedy}.`;
}
