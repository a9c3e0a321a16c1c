## Diagram

engine = 자바스크립트 엔진
