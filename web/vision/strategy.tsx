import type { Vision } from '../../server/vision/routes.ts';
import { ButtonLink, Empty } from '../ui/index.ts';
import { VisionPage } from './frame.tsx';
import { pathTo } from './store.ts';
import { SummaryView } from './summary.tsx';

export const Continue = ({ vision }: { vision: Vision }) => (
  <ButtonLink variant="primary" to={pathTo('builder', vision.card.id)}>
    Continue in Build Vision
  </ButtonLink>
);

function Saved({ vision }: { vision: Vision }) {
  const { summary, card, result } = vision;
  if (!summary) {
    return (
      <Empty
        title={result ? 'The answers have changed' : 'There is no summary yet'}
        action={<Continue vision={vision} />}
      >
        A summary is made from five usable answers. It is free, and it is kept here until one of them changes.
      </Empty>
    );
  }
  return (
    <SummaryView vision={vision} summary={summary}>
      {() => (
        <ButtonLink
          variant="primary"
          to={result?.isCurrent ? pathTo('results', card.id) : pathTo('builder', card.id, 'summary')}
        >
          {result?.isCurrent ? 'Open the saved vision' : 'Confirm it in Build Vision'}
        </ButtonLink>
      )}
    </SummaryView>
  );
}

export const Strategy = () => (
  <VisionPage title="Strategy Summary" renames>
    {(vision) => <Saved vision={vision} />}
  </VisionPage>
);
