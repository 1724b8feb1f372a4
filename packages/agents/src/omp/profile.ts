import type { Environment } from "@shepherd/base/environment";

/** The chosen profile's folder within any of Oh My Pi's own. Empty for the default profile. */
export function profileFolderOf(env: Environment): string {
  const name = (env.OMP_PROFILE ?? env.PI_PROFILE)?.trim();
  return name && name !== "default" ? `profiles/${name}` : "";
}
