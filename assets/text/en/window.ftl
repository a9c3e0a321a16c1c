## Diagram

engine = JavaScript engine
