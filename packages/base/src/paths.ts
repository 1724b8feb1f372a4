/** Whether `path` is `folder` or lies below it. Both are taken as written: no link is followed. */
export function isWithin(folder: string, path: string | undefined): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

export function expandTilde(path: string, userHome = "~"): string {
  return path.replace(/^~(?=\/|$)/, () => userHome);
}

/** The reverse of `expandTilde`. */
export function withTilde(path: string, userHome: string | undefined): string {
  return userHome && isWithin(userHome, path) ? `~${path.slice(userHome.length)}` : path;
}
