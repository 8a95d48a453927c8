import { Page } from '../ui/index.ts';

const NOTES = {
  Product: {
    'A vision is a future, and names no product':
      'It says what will be true for someone. How that comes about belongs in the strategy and the value proposition, so a vision that leans on “by”, “through” or “using” is turned down.',
    'Products only':
      'There is no company, portfolio or mission mode. One scope keeps the five questions sharp, and a vision saved with another scope opens as a product.',
    'Points are not quality':
      'Points say how much a question matters: Problem and Future are worth 25 each, Customer 20, Difference and Product 15. Quality, from 0 to 10, says how well one answer does its job.',
  },
  Experience: {
    'One way in, one way back':
      'The dashed card starts a vision, and a project’s own card resumes it. No banner repeats either, so there is never a choice between two buttons that do the same.',
    'The coach proposes, and you decide':
      'It reads all five answers, so it does not ask for what you have said elsewhere. A rewrite is only a preview until you take it.',
    'Two gates':
      'Five usable answers open the summary. Only your confirmation of that summary opens the vision, which makes a misreading cheap to correct.',
  },
  Implementation: {
    'At most one paid request':
      'Coaching, rewrites and summaries are rules, and free. A model writes the vision only when the workspace was started with --live. A draft that fails the quality gate gives way to the local one, with no retry.',
    'Your work is a file':
      'Each project is one JSON file in the output folder, which the command line opens too. A save is whole or absent, and a tab cannot replace a text that it has not seen.',
    'Nothing is learned unasked':
      'Accepting, editing or rejecting a vision makes a candidate example, if the input was serious and safe. It becomes a test case only after a review in the Brain Lab.',
  },
};

export const BuildNotes = () => (
  <Page title="Build Notes" lead="Why the Vision Builder works the way that it does.">
    {Object.entries(NOTES).map(([topic, notes]) => (
      <section
        key={topic}
        className="grid grid-cols-1 gap-x-12 gap-y-4 border-t pt-7 md:grid-cols-[13rem_minmax(0,42rem)]"
      >
        <h2 className="font-serif text-2xl text-accent leading-tight">{topic}</h2>
        <div className="grid gap-5">
          {Object.entries(notes).map(([title, text]) => (
            <div key={title}>
              <h3 className="font-semibold text-lg">{title}</h3>
              <p className="text-muted leading-relaxed">{text}</p>
            </div>
          ))}
        </div>
      </section>
    ))}
  </Page>
);
