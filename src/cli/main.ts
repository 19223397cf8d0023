import { printFailure } from './print';
import { createProgram } from './program';

createProgram().parseAsync().catch(printFailure);
