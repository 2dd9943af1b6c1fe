// Loaded into the bot. Its clock runs ahead by as many milliseconds as a file says, and its timers are quick.
import { readFileSync } from "node:fs";

const { now } = Date;
const { setInterval } = globalThis;
Date.now = () => now() + Number(readFileSync(process.env.CLOCK_FILE, "utf8"));
globalThis.setInterval = (work, wait) => setInterval(work, wait === 10_000 ? 200 : wait);
