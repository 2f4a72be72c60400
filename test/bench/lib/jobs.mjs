// Runs one scene on one engine, in Node or in a page.
import { accuracyScenes } from '../scenes/accuracy.mjs';
import { speedScenes } from '../scenes/speed.mjs';
import { seededRandom } from './random.mjs';
import { openSimulation } from './simulation.mjs';

async function measureOnce(job, { build, judge }, size) {
  const sim = await openSimulation(await import(job.adapter), build(size, seededRandom(job.seed)), job);
  const figures = judge(sim);
  const hash = sim.hash();
  sim.dispose();
  return { ...sim.timing(), figures, hash };
}

async function measureAccuracy(job, scene) {
  const figures = {};
  for (const value of scene.cases) {
    const result = await measureOnce(job, scene, value);
    for (const [label, figure] of Object.entries(result.figures)) {
      figures[scene.cases.length > 1 ? `${value}: ${label}` : label] = result.done < result.wanted ? 'capped' : figure;
    }
  }
  return { figures };
}

export function runJob(job) {
  const scene = speedScenes[job.scene];
  return scene ? measureOnce(job, scene, job.size ?? scene.size) : measureAccuracy(job, accuracyScenes[job.scene]);
}

export const failureOf = (error) => ({ failure: `${error.name}: ${error.message}` });
