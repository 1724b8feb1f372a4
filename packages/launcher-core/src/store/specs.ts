import { join } from "node:path";
import { Spec } from "../records/spec.ts";
import { readRequired } from "./json.ts";
import type { InFolder } from "./runs.ts";

export const readSpec = ({ folder }: InFolder) => readRequired(join(folder, "spec.json"), Spec, "run");
