/** One direction of a connection, which delivers every message, in order, some ticks late. */
export class Link<Message> {
  delay = 0;
  private now = 0;
  private readonly queue: { message: Message; due: number }[] = [];

  send(message: Message): void {
    this.queue.push({ message, due: this.now + this.delay });
  }

  /** What has arrived. Call it once a tick. */
  receive(): Message[] {
    const late = this.queue.findIndex(({ due }) => due > this.now);
    this.now++;
    return this.queue.splice(0, late < 0 ? Infinity : late).map(({ message }) => message);
  }
}
