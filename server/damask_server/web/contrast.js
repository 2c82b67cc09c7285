// What sets one hint apart from the others.

/** @param {Suggestion} plan */
const stepsOf = (plan) =>
  plan.words
    .replace(/\.$/, "")
    .split(/, (?:then |and )?(?!\d|turned )|; /)
    .map((step) => step.charAt(0).toLowerCase() + step.slice(1));

/** The fewest of a plan's steps that no other plan has all of. @param {Suggestion} plan @param {Suggestion[]} others */
function ownSteps(plan, others) {
  const steps = stepsOf(plan);
  const own = others.map((other) => steps.find((step) => !stepsOf(other).includes(step)));
  return own.includes(undefined) ? steps : steps.filter((step) => own.includes(step));
}

/** A plan's reasons, with those marked that the fewest others share. If another has them all, the steps that differ follow.
 * @param {Suggestion} plan @param {Suggestion[]} plans */
export function contrasted(plan, plans) {
  const others = plans.filter((other) => other !== plan);
  const sharers = plan.reasons.map((words) => others.filter((other) => other.reasons.includes(words)).length);
  const fewest = Math.min(...sharers, others.length - 1);
  const facts = plan.reasons.map((words, at) => ({ words, isOwn: sharers[at] === fewest }));
  const alike = others.filter((other) => plan.reasons.every((words) => other.reasons.includes(words)));
  if (!alike.length) return facts;
  const numbers = alike.map((other) => plans.indexOf(other) + 1).join(" and ");
  const words = `unlike ${alike.length > 1 ? "plans" : "plan"} ${numbers}: ${ownSteps(plan, alike).join(", ")}`;
  return [...facts, { words, isOwn: true }];
}
