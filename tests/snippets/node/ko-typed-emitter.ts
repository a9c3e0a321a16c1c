// expect: runs
import { EventEmitter } from "node:events";

type Order = { menu: string; price: number };

class Cafe extends EventEmitter {
  private sales: number = 0;

  order(order: Order): void {
    this.sales += order.price;
    setTimeout(() => this.emit("ready", structuredClone(order), this.sales), 300);
  }
}

const cafe = new Cafe();
cafe.on("ready", ({ menu }: Order, sales: number) => console.log(`${menu} 나왔습니다 (${sales.toLocaleString()}원)`));
cafe.order({ menu: "아메리카노", price: 4500 });
