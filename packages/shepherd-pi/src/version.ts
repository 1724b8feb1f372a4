import { VERSION } from "@mariozechner/pi-coding-agent";

export function isPiAtLeast(version: string): boolean {
  return VERSION.localeCompare(version, "en", { numeric: true }) >= 0;
}
