// Keeps what the page shows in its address, so that the address opens on the same.

/** Browsers refuse a page that rewrites its address much more often. */
const LEAST_GAP_MILLISECONDS = 350;

export class Address {
  constructor() {
    /** They are read in this order. @type {AddressPart[]} */
    this.parts = [];
    this.isOpen = false;
    this.resting = false;
    this.owed = false;
    /** Whether writing must wait, as during play. @type {() => boolean} */
    this.isBusy = () => false;
  }

  /** Shows what the address says, now and whenever the user edits it. */
  open() {
    const read = () => {
      const fields = new URLSearchParams(location.hash.slice(1));
      this.isOpen = false;
      for (const part of this.parts) part.read(fields);
      this.isOpen = true;
    };
    addEventListener("hashchange", read);
    read();
  }

  update() {
    if (!this.isOpen || this.isBusy()) return;
    this.owed = this.resting;
    if (this.resting) return;
    const fields = this.parts.flatMap((part) => Object.entries(part.write()));
    const hash = `#${new URLSearchParams(fields)}`.replaceAll("%2C", ",");
    if (hash === (location.hash || "#")) return;
    history.replaceState(null, "", hash);
    this.resting = true;
    setTimeout(() => {
      this.resting = false;
      if (this.owed) this.update();
    }, LEAST_GAP_MILLISECONDS);
  }
}
