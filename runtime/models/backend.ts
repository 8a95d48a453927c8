import type { BackendName, RoleSettings, Tier } from '../config.ts';
import type { Arriving, ModelReply, ModelRequest } from './types.ts';

/** Who is calling. `model` and `backend` are defaults that the user's settings override. */
export interface Caller {
  name: string;
  tier: Tier;
  model?: string | undefined;
  backend?: BackendName | undefined;
  /** The role whose settings it takes when it has none of its own, so that its work goes to no other server. */
  follows?: string | undefined;
  /** The other roles of its workflow. None of their names is taken for a misspelling of its own. */
  peers?: readonly string[] | undefined;
  /** Settings for this caller alone, which win over the file's. */
  settings?: RoleSettings | undefined;
}

/** Files that a role may use, for back ends that hand over folders in place of tools. */
export interface Folders {
  /** Read-only: an absolute root, and the files below it that the role may see. */
  project?: { root: string; files: readonly string[] } | undefined;
  /** Writable, relative to the run. */
  workspace?: string | undefined;
}

export interface Delivery {
  request: ModelRequest;
  /** The call's name, such as `003-writer`. */
  name: string;
  thread: string;
  turn: number;
  folders: Folders;
  singleShot?: boolean | undefined;
  /** Hears a reply grow, from a back end that streams. */
  onArriving?: ((arriving: Arriving) => void) | undefined;
}

export interface Answer {
  reply: ModelReply;
  /** An absolute folder that becomes the role's workspace. */
  tree?: string | undefined;
}

export interface Backend {
  name: string;
  model: string | null;
  endpoint?: string;
  /** How well the role is kept from what it must not see, in words for the receipt. */
  isolation: string;
  /** Whether each request is billed as it is sent. A batch is billed later, and has a `priceFactor`. */
  paid: boolean;
  /** The share of the listed price that it charges. All of it by default. */
  priceFactor?: number;
  maxOutputTokens?: number;
  /** Whether it works on folders directly, and so needs no file tools. */
  takesFolders: boolean;
  /** The file tools that it needs all the same. */
  needsTools?: readonly string[] | undefined;
  maxRetries: number;
  /** False when it can never answer this thread. */
  covers?(thread: string): boolean;
  /** One try. Throws ProviderError when the try failed, and Paused when the answer is not there yet. */
  send(delivery: Delivery): Promise<Answer>;
  /** Called once the answer is safe in the run. */
  settle?(delivery: Delivery): void;
}
