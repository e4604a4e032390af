// How a player calls the backend.

import { Refusal } from "./refusal.js";
import type { Order, Pass, Receipt } from "./rules.js";

async function post<Answer>(url: string, body: object, token = ""): Promise<Answer> {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = (await response.json()) as Answer & { error: string };
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/** A player who has signed in. Each call throws a Refusal if the backend says no. */
export class Desk {
  private constructor(
    private readonly backend: string,
    public pass: Pass,
  ) {}

  static async signIn(backend: string, name: string, password: string): Promise<Desk> {
    return new Desk(backend, await post(`${backend}/sign-in`, { name, password }));
  }

  static async resume(backend: string, token: string): Promise<Desk> {
    return new Desk(backend, await post(`${backend}/renew`, {}, token));
  }

  async freshToken(): Promise<string> {
    this.pass = await post(`${this.backend}/renew`, {}, this.pass.token);
    return this.pass.token;
  }

  send(id: string, order: Order): Promise<Receipt> {
    return post(`${this.backend}/order`, { id, ...order }, this.pass.token);
  }
}
