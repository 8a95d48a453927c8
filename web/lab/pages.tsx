import type { RouteObject } from 'react-router';
import { CasePage } from './case.tsx';
import { ComparePage } from './compare.tsx';
import { LabHome } from './home.tsx';
import { LabelsPage } from './labels.tsx';
import { LearningPage } from './learning.tsx';
import { LabRunPage } from './run.tsx';

export const labPages: RouteObject[] = [
  { path: 'admin/lab', element: <LabHome /> },
  { path: 'admin/lab/runs/:id', element: <LabRunPage /> },
  { path: 'admin/lab/runs/:id/case', element: <CasePage /> },
  { path: 'admin/lab/compare', element: <ComparePage /> },
  { path: 'admin/lab/labels', element: <LabelsPage /> },
  { path: 'admin/lab/learning', element: <LearningPage /> },
];
