import { z } from "zod";

// The page forbids eval, which zod tries as soon as a schema is made. So this is imported before any schema.
z.config({ jitless: true });
