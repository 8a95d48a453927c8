/** What a role is doing at this moment. It is for display alone, and is never journalled. */
export interface Activity {
  role: string;
  /** Such as "thinking" or "writing site/index.html". It may hold a model's words. */
  doing: string;
  /** Whether it is the work of a tool, and so worth a line in a log. */
  isTool: boolean;
  /** How many characters of it have arrived. */
  chars?: number | undefined;
}
