// Which background job a pane shows. No file says so: `parkedJobId` stays the same when the person opens another job.
import { withoutSpinner } from "../shared/locate/pane-title.ts";
import type { PidFile, ProcessRecords } from "./locate-processes.ts";

/** The title of the list of jobs, such as `1 awaiting input · claude agents`. */
const LIST_TITLE = /\bclaude agents$/;

/** The one of these jobs whose conversation is on the pane's screen. */
type PickShownJob = (jobs: PidFile[]) => Promise<PidFile | undefined>;

const showsName = (title: string | null, { name }: PidFile) =>
  title !== null && (title === name || withoutSpinner(title) === name);

/** `claude attach` takes the start of a job's id, or a part of its name. */
function jobNamed(word: string, jobs: Map<string, PidFile>): string | undefined {
  const all = [...jobs];
  const byId = all.filter(([id, { sessionId }]) => id.startsWith(word) || word.startsWith(id) || sessionId === word);
  const byName = all.filter(([, job]) => !job.unwatched && job.name?.toLowerCase().includes(word.toLowerCase()));
  const [match, another] = byId.length > 0 ? byId : byName;
  return another ? undefined : match?.[0];
}

/** Follows the job that one pane shows. */
export class ShownJob {
  readonly #records: ProcessRecords;
  readonly #argument: string | null;
  /** Kept once it is known, since the job's name may change. */
  #argumentJobId: string | undefined;
  /** Kept until the pane opens another job, since the screen does not always tell. */
  #picked: { attachmentId: string | undefined; jobId: string | null | undefined } | undefined;

  /** `argument` is the job that the command line asks for. */
  constructor(records: ProcessRecords, argument: string | null) {
    this.#records = records;
    this.#argument = argument;
  }

  /** In the list of jobs, this is the pane's own job, to which Esc returns. */
  async find(title: string | null, pickShown: PickShownJob): Promise<PidFile | undefined> {
    const jobs = this.#records.jobs();
    const attachment = this.#records.attachment();
    const parkedId = this.#records.own()?.parkedJobId;
    this.#argumentJobId ??= this.#argument ? jobNamed(this.#argument, jobs) : undefined;
    const ownId = parkedId ?? this.#argumentJobId;
    const own = ownId ? (jobs.get(ownId) ?? this.#records.stoppedJob(ownId)) : undefined;
    // `claude attach` leaves the title as it finds it.
    if (attachment?.isFromCommandLine && own) return own;
    const titled = attachment?.isFromCommandLine ? [] : [...jobs.values()].filter((job) => showsName(title, job));
    const hasJobOpen = attachment
      ? attachment.isFromCommandLine || !LIST_TITLE.test(title ?? "")
      : parkedId && titled[0];
    if (!hasJobOpen) return own;
    if (titled.length === 1) return titled[0];

    const open = (titled.length > 0 ? titled : [...jobs.values()]).filter((job) => !job.unwatched);
    const shown = await pickShown(open);
    if (shown) this.#picked = { attachmentId: attachment?.id, jobId: shown.jobId };
    const pickedId = this.#picked?.attachmentId === attachment?.id ? this.#picked?.jobId : undefined;
    return open.find((job) => job.jobId === pickedId) ?? open.find((job) => job === own);
  }
}
