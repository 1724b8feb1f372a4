/**
 * One spelling for all the names of a model. Providers put their own paths and regions before it and dates and
 * revisions after it, and write its version with dots or dashes: `us.anthropic.claude-opus-4-5-20251101-v1:0` and
 * `anthropic/claude-opus-4.5` are both `claude-opus-4-5`.
 */
export function plainName(model: string): string {
  return model
    .slice(model.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/\[1m\]$/, "")
    .replace(/^(?:[a-z-]+\.){1,2}(?=[a-z])(.*?)(?:-v\d(?::\d)?)?$/, "$1")
    .replace(/[-@](?:20\d\d-?\d\d-?\d\d|latest)$/, "")
    .replaceAll(".", "-");
}
