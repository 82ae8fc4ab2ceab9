/** Check that an email address has a name and a domain. */
export function looksLikeEmail(address: string): boolean {
  const [name, domain] = address.split("@");
  return Boolean(name) && domain !== undefined && domain.includes(".");
}

/** Delay a call until typing has paused. */
export function debounce(call: () => void, delay: number): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(call, delay);
  };
}

/** Show a price in the customer's currency. */
export function localAmount(cents: number, currency: string): string {
  return new Intl.NumberFormat(undefined, { style: "currency", currency }).format(cents / 100);
}
