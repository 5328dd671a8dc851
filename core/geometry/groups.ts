/** Things numbered from 0, joined into groups. */
export class Groups {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count);
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  /** The lowest member of its group. */
  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** False where they were together already. */
  join(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }

  /** In order of their lowest members. */
  list(): number[][] {
    const groups: number[][] = [];
    const places = new Uint32Array(this.parents.length);
    for (let member = 0; member < places.length; member++) {
      const first = this.find(member);
      if (first === member) places[member] = groups.push([member]) - 1;
      else groups[places[first]].push(member);
    }
    return groups;
  }
}
