## The rules

law-in-order = 코드는 한 행씩 차례로 실행됩니다
law-called-at-once = 콜백이라고 모두 기다리지는 않습니다
law-executor-at-once = executor는 그 자리에서 실행됩니다
law-async-at-once = async 함수는 그 자리에서 시작합니다
law-run-to-end = 실행 중인 코드가 먼저 끝납니다
law-await-yields = await는 언제나 차례를 넘깁니다
law-microtasks-first = 태스크는 마이크로태스크가 모두 끝날 때까지 기다립니다
law-ticks-first = Node.js는 nextTick 콜백을 마이크로태스크보다 먼저 실행합니다
law-microtasks-run-dry = 마이크로태스크는 한번 시작하면 남김없이 실행됩니다
law-first-in-first-out = 먼저 들어온 것이 먼저 나갑니다
law-one-task = 태스크 하나가 리스너를 차례로 호출합니다
law-waits-on-promise = 콜백은 자기 프로미스를 기다립니다
law-not-due = 기다림이 끝나야 실행됩니다
law-phases = Node.js의 이벤트 루프는 페이즈를 순서대로 돕니다
law-browser-picks = 어느 큐에서 꺼낼지는 브라우저가 정합니다
law-threads = 스레드는 나란히 실행됩니다

## Applied to two lines

because-in-order = 이 둘 사이에는 기다리는 것이 없습니다. 한 번에 이어서 실행되는 코드가 { $first }에 먼저 닿고, 그다음 { $second }에 닿습니다.
because-called-at-once = { JOSA($first, "은") } 내장 함수가 큐를 거치지 않고 그 자리에서 호출하는 함수에서 나옵니다. { JOSA($second, "은") } 그 호출이 끝난 뒤입니다.
because-executor-at-once = { JOSA($first, "은") } new Promise에 넘긴 함수 안에 있고, 이 함수는 곧바로 호출됩니다. { JOSA($second, "은") } 그 함수가 끝난 뒤입니다.
because-async-at-once = { JOSA($first, "은") } async 함수 안에 있습니다. async 함수도 기다릴 일이 생기기 전까지는 여느 함수처럼 바로 실행됩니다. { JOSA($second, "은") } 그다음입니다.
because-run-to-end = { JOSA($first, "은") } 실행 중인 코드의 일부입니다. { JOSA($second, "은") } 나중에 실행할 일이라, 그 코드가 끝나기 전에는 시작할 수 없습니다.
because-await-yields = { JOSA($second, "은") } await 뒤에 있습니다. 값이 이미 준비됐더라도 함수는 거기서 콜 스택을 떠나고, 바깥 코드가 이어서 실행되어 { JOSA($first, "이") } 먼저 나옵니다.
because-microtasks-first = { JOSA($first, "은") } { $own }의 일이고, { JOSA($second, "은") } { $queue }의 일입니다. 그래서 더 늦게 들어왔더라도 { JOSA($first, "이") } 먼저 실행됩니다.
because-ticks-first = 둘 다 준비됐습니다. { JOSA($first, "은") } nextTick 큐에 있고, 이 큐는 { JOSA($second, "이") } 기다리는 마이크로태스크 큐보다 먼저 비워집니다.
because-microtasks-run-dry = { $second }의 nextTick 콜백은 마이크로태스크를 실행하는 도중에 들어왔습니다. Node.js는 { JOSA($first, "을") } 비롯한 마이크로태스크를 모두 끝낸 뒤에야 nextTick 큐를 다시 봅니다.
because-first-in-first-out = 둘 다 { $queue }에서 기다립니다. { JOSA($first, "이") } { $second }보다 먼저 들어왔으므로 먼저 나갑니다.
because-one-task = 둘 다 같은 태스크의 일입니다. 태스크는 앞 리스너가 끝나야 다음 리스너를 호출하고, { $first }의 차례가 { $second }보다 앞섭니다.
because-waits-on-promise = { $first }의 차례가 왔을 때 { JOSA($second, "은") } 아직 어느 큐에도 없습니다. 기다리는 프로미스({ $promise })가 대기 상태이기 때문입니다.
because-not-due = { $first }의 기다림이 먼저 끝납니다. 그때 { JOSA($second, "은") } 아직 정해진 시간이나 이벤트를 기다리는 중이고, 나머지 프로그램은 그동안 멈춰 있지 않습니다.
not-due-message = { $first }의 차례가 왔을 때 { $second }의 메시지는 아직 도착하지 않았습니다. 상대 스레드도 한 번에 하나씩, 부탁받은 순서대로 처리합니다.
not-due-without-seat = { $first }의 차례가 왔을 때 { $second }의 작업은 시작도 못 했습니다. 스레드 풀에 빈자리가 없어 줄을 서 있기 때문입니다.
not-due-until = { $first }의 기다림이 { $time }에 먼저 끝납니다. { JOSA($second, "은") } { $later }까지 기다려야 하고, 나머지 프로그램은 그동안 멈춰 있지 않습니다.
await-holds-only-itself = { $reason } await는 자기 함수만 기다리게 합니다.
because-phases = 이벤트 루프는 지금 있는 곳에서 { $first }에 먼저 닿습니다. { JOSA($second, "은") } { $queue }의 일이라, 준비가 됐더라도 그 페이즈가 올 때까지 기다립니다.
because-browser-picks = 둘 다 준비됐지만 종류가 다른 일이라 한 줄에 서지 않습니다. 여기서는 브라우저가 { JOSA($first, "을") } { $second }보다 먼저 꺼냅니다.
because-threads = { JOSA($first, "과") } { JOSA($second, "은") } 나란히 실행되는 서로 다른 스레드에서 나옵니다. { $second } 쪽은 상대의 메시지를 기다려야 하거나, 거기까지 가는 데 시간이 더 걸립니다.
only-after = { JOSA($second, "은") } { $name }의 다음 차례가 온 뒤에야 나올 수 있습니다. { $reason }

## Feedback

taught-in = 배우는 곳: { $title }

## 규칙 요약

gist-in-order = 코드는 위에서 아래로 실행됩니다. 함수는 적힌 자리가 아니라 호출된 때에 실행됩니다.
gist-called-at-once = forEach, map, element.click()은 큐를 거치지 않고 함수를 바로 호출합니다.
gist-executor-at-once = new Promise에 넘긴 함수는 바로 실행됩니다. 기다리는 것은 then으로 이은 콜백뿐입니다.
gist-async-at-once = async 함수는 첫 await까지 보통 함수와 똑같이 실행됩니다.
gist-run-to-end = 0ms 타이머라도 실행 중인 코드에 끼어들지 못합니다. 콜 스택이 빌 때까지 기다립니다.
gist-await-yields = await에서는 값이 준비돼 있어도 함수가 콜 스택을 떠났다가 마이크로태스크로 돌아옵니다.
gist-microtasks-first = 스크립트나 태스크가 끝나면 새로 생긴 것까지 마이크로태스크를 모두 실행한 뒤에야 다음 태스크로 갑니다.
gist-ticks-first = 콜백이나 CommonJS 스크립트가 끝나면 마이크로태스크 큐보다 nextTick 큐를 먼저 비웁니다.
gist-microtasks-run-dry = 마이크로태스크가 넣은 nextTick 콜백은 마이크로태스크가 다 끝나야 실행됩니다. ES 모듈도 마찬가지입니다.
gist-first-in-first-out = 같은 큐에서는 먼저 들어온 것이 먼저 실행됩니다.
gist-one-task = 한 이벤트의 리스너는 다른 태스크보다 먼저, 차례로 실행됩니다.
gist-waits-on-promise = then의 콜백은 프로미스의 결과가 정해져야 마이크로태스크 큐에 들어갑니다.
gist-not-due = 타이머와 요청은 큐 밖에서 기다립니다. 지연 시간은 최솟값일 뿐, 정확한 시각이 아닙니다.
gist-phases = 한 바퀴는 timers, poll, check, close 순서입니다. 타이머나 I/O 콜백 안에서는 setImmediate가 setTimeout보다 먼저입니다.
gist-browser-picks = 타이머, 클릭, 응답, 프레임 사이의 순서는 보장되지 않습니다. 순서에 기대지 마세요.
gist-threads = 워커에는 콜 스택과 이벤트 루프가 따로 있습니다. 두 스레드의 순서는 메시지로만 정해집니다.
sheet-title = 다음은 무엇일까? 이벤트 루프의 규칙
sheet-first = 실행 중인 코드를 끝까지
sheet-second = 마이크로태스크를 모두 (Node.js는 nextTick 먼저)
sheet-third = 때가 되면 프레임 콜백과 화면 그리기
sheet-fourth = 태스크 하나, 그리고 다시 처음부터
sheet-either = 순서 미정
sheet-note = log는 console.log입니다.
