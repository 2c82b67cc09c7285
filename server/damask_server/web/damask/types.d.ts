interface GameEvent {
  damask?: { damask?: DamaskCard; cubes: string[]; fromSeat?: number };
}
