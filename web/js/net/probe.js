const PROBE_MS = 500;
const HIDDEN_PROBE_MS = 2000;
const TIMEOUT_MS = 3000;

/**
 * Calls `found` once the server answers again. It asks over HTTP, because browsers delay a WebSocket by many
 * seconds once a few have failed. Probes overlap, so that one that is lost holds up no other.
 * @param {number} delay Until the first probe, in milliseconds. @param {() => void} found
 * @returns {() => void} Stops probing.
 */
export function probeServer(delay, found) {
  let timer = setTimeout(probe, delay);
  let stopped = false;

  async function probe() {
    timer = setTimeout(probe, document.hidden ? HIDDEN_PROBE_MS : PROBE_MS);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const answer = await fetch("healthz", { cache: "no-store", signal }).catch(() => undefined);
    // A proxy answers 5xx for a server that is away, and may keep this route to itself.
    if (stopped || !answer || answer.status >= 500) return;
    stop();
    found();
  }

  function stop() {
    stopped = true;
    clearTimeout(timer);
  }
  return stop;
}
