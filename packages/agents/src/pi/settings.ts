import * as z from "zod";

/** What Shepherd needs of Pi's `settings.json`. */
export const Settings = z.object({ sessionDir: z.string().optional() });
