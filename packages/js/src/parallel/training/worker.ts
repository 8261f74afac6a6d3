// The script that each worker of `trainModelAsync` runs.

import { createTrainingTasks } from '../../training/tasks.js';
import { serveTasks } from '../serve-tasks.js';
import { restoreContext, type TrainingSetup } from './setup.js';

serveTasks((setup: TrainingSetup) => createTrainingTasks(restoreContext(setup)));
