// What lists, the sidebar and notifications say of an agent's work.
import { withoutMarkdown } from "./markdown.ts";

/**
 * An open tool call or a question, for one line. A call is `Tool: input`, and stays as it was written, but for the
 * agent's own folder before a file. A question is prose, whose lines have been joined.
 */
export function activityText(activity: string, folder: string | null): string {
  const tool = /^[\w.:-]+: /.exec(activity)?.[0];
  if (!tool) return withoutMarkdown(activity.replace(/(^| )#{1,6} /g, "$1"));
  const own = `${tool}${folder}/`;
  // What follows a program's path is its arguments, and then the path is no file that the call is about.
  const isFile = folder && activity.startsWith(own) && /^\S+$|^[^-|;&]+\.\w+$/.test(activity.slice(own.length));
  return isFile ? tool + activity.slice(own.length) : activity;
}
