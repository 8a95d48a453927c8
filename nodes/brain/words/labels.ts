import { phrases } from './list.ts';

/** Headings that people put over a part of their notes, by what that part holds. */
export const LABELS = {
  users: phrases(`who, who is it for, who it's for, for, for whom, users?, end users?, customers?, audience, personas?,
    target, target (?:users?|customers?|audience|market),  primary users?`),
  buyer: phrases('buyers?, payers?, who pays, economic buyer, eb, paying customers?, budget holder, sold to'),
  supply: phrases('supply, supply side, suppliers?, sellers?'),
  problem: phrases(
    `why, (?:the |their )?problems?, pains?, pain ?points?, issues?, challenges?, need, problem statement`,
  ),
  future: phrases('future, (?:our )?vision, (?:our )?mission, goal, outcome, ambition, dream, north star'),
  difference: phrases('difference, differentiator, why us, usp, edge, moat, advantage'),
  alternative: phrases('alternatives?, current alternative, workaround, status quo, competitors?, competition'),
  product: phrases(
    '(?:the |our )?(?:product|solution|idea|fix), what, what it does, how, how it works, proposal, offer',
  ),
  name: phrases('name, product name, working title'),
  bet: phrases('bet, strategic bet, hypothesis'),
  evidence: phrases('evidence, traction, proof'),
  aside: phrases(`features?, pricing, price, tech, stack, tech stack, roadmap, team, aob, todo, next steps, actions?,
    attendees, ask, revenue model, business model, from, to, cc, date`),
};

export type Label = keyof typeof LABELS;
