class Particle {
  constructor(x) {
    this.x = x;
    this.speed = x % 7;
  }
  move() {
    this.x = (this.x + this.speed) % 1000;
  }
}
const particles = Array.from({ length: 1000 }, (_, index) => new Particle(index));
for (let frame = 0; frame < 2000; frame++) for (const particle of particles) particle.move();
console.log(particles.reduce((sum, particle) => sum + particle.x, 0));
