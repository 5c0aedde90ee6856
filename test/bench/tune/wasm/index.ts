/* The trainer: the core's own board and layers, and what it takes to fit their weights. `../fit.js` drives it. */

export { setMark, setRules, start, WEIGHTS, WEIGHTS_SIZE } from '../../../../src/engine/threats/wasm/index';
export { HIDDEN_LAYER, SHAPE_PAIRS_START } from '../../../../src/engine/threats/wasm/weights';
export { endBatch, GRADIENT, learnFrom, moveLoss, movesTaught, valueLoss } from './gradient';
export { startRows, takeSample } from './samples';
