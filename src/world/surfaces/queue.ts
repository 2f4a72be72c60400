/** A binary heap of numbered items, least priority first. */
export class Queue {
  private readonly priorities: number[] = [];
  private readonly items: number[] = [];

  get isEmpty(): boolean {
    return this.items.length === 0;
  }

  push(item: number, priority: number): void {
    const { priorities, items } = this;
    let at = items.length;
    while (at > 0 && priorities[(at - 1) >> 1] > priority) {
      const parent = (at - 1) >> 1;
      priorities[at] = priorities[parent];
      items[at] = items[parent];
      at = parent;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  pop(): number {
    const { priorities, items } = this;
    const first = items[0];
    const last = items.length - 1;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priorities[last]) break;
      priorities[at] = priorities[child];
      items[at] = items[child];
      at = child;
    }
    priorities[at] = priorities[last];
    items[at] = items[last];
    priorities.pop();
    items.pop();
    return first;
  }
}
