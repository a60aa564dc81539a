import { loadModule } from "../net/modules.js";

/** @type {Record<Api.Rules["kind"], () => Promise<GameKind>>} */
const KINDS = { hex: () => import("./hex.js"), chexs: () => import("./chexs.js") };

/** @param {Api.Rules["kind"]} kind */
export const loadKind = (kind) => loadModule(KINDS[kind]());
