// The queues that LeetCode gives JavaScript unasked, under the names of their usual methods.
class Line {
  items = [];
  size() { return this.items.length; }
  isEmpty() { return this.size() === 0; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  clear() { while (!this.isEmpty()) this.dequeue(); }
}

globalThis.Queue = class extends Line {
  taken = 0;
  constructor(items = []) { super(); this.items = [...items]; }
  size() { return this.items.length - this.taken; }
  enqueue(item) { this.items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.items[this.taken++]; }
  front() { return this.isEmpty() ? null : this.items[this.taken]; }
  back() { return this.isEmpty() ? null : this.items[this.items.length - 1]; }
  toArray() { return this.items.slice(this.taken); }
};

globalThis.PriorityQueue = class extends Line {
  constructor(order, items = []) {
    super();
    this.compare = order.compare ?? order;
    for (const item of items) this.enqueue(item);
  }
  front() { return this.items[0] ?? null; }
  back() { return this.toArray().pop() ?? null; }
  toArray() { return [...this.items].sort(this.compare); }
  enqueue(item) {
    const heap = this.items;
    let place = heap.length;
    for (; place && this.compare(heap[(place - 1) >> 1], item) > 0; place = (place - 1) >> 1)
      heap[place] = heap[(place - 1) >> 1];
    heap[place] = item;
    return this;
  }
  dequeue() {
    const heap = this.items, first = this.front(), last = heap.pop();
    let place = 0;
    for (let child = 1; child < heap.length; place = child, child = 2 * place + 1) {
      if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.compare(last, heap[child]) > 0)) break;
      heap[place] = heap[child];
    }
    if (heap.length) heap[place] = last;
    return first;
  }
};

const ranked = (sign) => class extends PriorityQueue {
  constructor(key = (item) => item) {
    super(key.compare ?? ((one, other) => (key(one) < key(other) ? -sign : sign)));
  }
};
globalThis.MinPriorityQueue = ranked(1);
globalThis.MaxPriorityQueue = ranked(-1);
