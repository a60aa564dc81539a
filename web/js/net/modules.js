import { Refusal } from "./api.js";

/** A part of the client did not arrive. Browsers remember a failed import, so only a reload can fetch it again. */
export class MissingModule extends Refusal {
  constructor() {
    super("offline");
  }
}

/** @template T @param {Promise<T>} loading A dynamic import. */
export const loadModule = (loading) =>
  loading.catch((error) => {
    console.warn(error);
    throw new MissingModule();
  });
