## Words

milliseconds = { $ms }ms
line = { $line }행
the-script = 스크립트
the-host = 런타임
host-browser = 브라우저
host-node = Node.js
host-name-browser = 브라우저
host-name-node = Node.js
queue-ticks = nextTick 큐
queue-microtasks = 마이크로태스크 큐
queue-frames = 애니메이션 프레임 큐
queue-tasks = 태스크 큐
state-pending = 대기
state-fulfilled = 이행
state-rejected = 거부
source-microtask = 마이크로태스크
source-tick = 틱
source-frame = 프레임
source-timer = 타이머
source-user = 사용자
source-network = 네트워크
source-message = 메시지
source-window-message = window 메시지
source-dom = 페이지 이벤트
source-parser = 다음 스크립트
source-idle = 유휴 콜백
source-scheduler = 스케줄러
source-immediate = immediate
source-io = I/O
work-script = 스크립트
work-tick = 틱
work-microtask = 마이크로태스크
work-frame = 프레임
work-render = 렌더링
work-task = 태스크
work-api = 대기
work-idle = 유휴

## Cards

card-adopt = { $leader } 따르기
card-forward = 결과 넘겨주기
card-combine = { $combinator }에 알리기
card-after-finally = 원래 결과 되살리기
card-pass-through = 결과 그대로 전달
card-internal = 엔진 내부 단계
note-reaction = { $promise }의 { $method }
note-resumes = await 다음부터 재개
note-engine = 엔진 내부 작업
note-reply = { $left } 뒤 가상 응답
note-due = { $api } · { $left } 남음
note-awaits = { $promise } 대기
note-built-in = 내장 함수

## Narration: the stack

say-ready = 아직 아무것도 실행되지 않았습니다. 콜 스택과 큐가 모두 비어 있습니다.
say-script-start = 스크립트가 콜 스택에 올라갑니다. 끝까지 실행되기 전에는 어떤 콜백도 끼어들 수 없습니다.
say-module-start = 모듈이 콜 스택에 올라갑니다. 끝나거나 await를 만날 때까지 실행됩니다.
say-script-end = 스크립트가 끝까지 실행되었습니다.
say-stack-empty = { $sentence } 콜 스택이 비었습니다.
say-call = { JOSA($who, "이") } { JOSA($call, "을") } 호출해 스택 맨 위에 올립니다.
say-call-async = { JOSA($who, "이") } { JOSA($call, "을") } 호출합니다. async 함수도 첫 await까지는 곧바로 실행됩니다.
say-call-from-loop = { JOSA($call, "이") } 빈 콜 스택에 올라가 중간에 끊기지 않고 실행됩니다.
say-call-from-built-in = { JOSA($who, "이") } 큐를 거치지 않고 { JOSA($call, "을") } 곧바로 호출합니다.
say-call-built-in = { JOSA($who, "이") } 내장 함수 { JOSA($call, "을") } 호출합니다.
say-return = { JOSA($who, "이") } { JOSA($value, "을") } 반환하고 스택에서 빠집니다.
say-return-async = { JOSA($who, "이") } 끝나고, 결과인 { JOSA($value, "이") } 이 함수의 프로미스에 전달됩니다.
say-finish = { JOSA($who, "이") } 끝나 스택에서 빠집니다.
say-unwind = { JOSA($who, "이") } 오류를 잡지 않아 스택에서 제거됩니다.
say-await = { JOSA($who, "이") } 아직 대기 중인 { JOSA($promise, "을") } await합니다. 결과가 나올 때까지 스택에서 빠집니다.
say-await-settled = { JOSA($who, "이") } { JOSA($value, "을") } await합니다. 결과가 이미 있어도 await는 일단 스택에서 빠집니다.
say-await-iteration = { JOSA($who, "이") } 비동기 반복의 다음 단계를 기다리며 스택에서 빠집니다.
say-yield = { JOSA($who, "이") } { JOSA($value, "을") } yield하고, 다음 요청이 올 때까지 멈춥니다.
say-resume = { JOSA($who, "이") } 스택으로 돌아와 { $line }행부터 이어서 실행됩니다.
say-resume-value = { JOSA($who, "이") } { $line }행에서 재개됩니다. await의 결과는 { $value }입니다.
say-resume-error = { JOSA($who, "이") } { $line }행에서 재개됩니다. await가 { JOSA($value, "을") } 던집니다.
say-statement-declare = { JOSA($who, "이") } { $subject }에 넣을 첫 값을 계산합니다.
say-statement-call = { JOSA($who, "이") } { JOSA($subject, "을") } 호출하려고 합니다.
say-statement-assign = { JOSA($who, "이") } { $subject }에 넣을 새 값을 계산합니다.
say-statement-await = { JOSA($who, "이") } 기다릴 대상을 계산합니다: { $subject }
say-statement-evaluate = { JOSA($who, "이") } 식을 평가합니다: { $subject }
say-statement-if = { JOSA($who, "이") } 분기를 정하려고 조건을 검사합니다: { $subject }
say-statement-switch = { JOSA($who, "이") } 일치하는 case를 찾습니다: { $subject })
say-statement-loop = { JOSA($who, "이") } 반복문을 시작합니다: { $subject }
say-statement-return = { JOSA($who, "이") } 반환할 값을 계산합니다: { $subject }
say-statement-throw = { JOSA($who, "이") } 던질 오류를 만듭니다: { $subject }
say-statement-try = { JOSA($who, "이") } try 블록에 들어갑니다. 이 블록은 그 안에서 실행되는 코드만 보호합니다.
say-statement-break = { JOSA($who, "이") } break를 만나 반복문이나 switch를 빠져나갑니다.
say-statement-continue = { JOSA($who, "이") } continue를 만나 다음 반복으로 넘어갑니다.
say-round = { JOSA($who, "이") } { $round }번째 반복을 시작합니다.
say-round-with = { JOSA($who, "이") } { $round }번째 반복을 시작합니다. 이번 반복만의 변수는 { $values }입니다.
say-branch-taken = { JOSA($test, "이") } 참이므로 분기를 실행합니다.
say-branch-skipped = { JOSA($test, "이") } 거짓이므로 분기를 건너뜁니다.
say-write = 이제 { JOSA($name, "은") } { $value }입니다.
say-mutate = { $code } 때문에 힙의 객체가 { JOSA($value, "으로") } 바뀝니다.
say-throw = { JOSA($who, "이") } { JOSA($value, "을") } 던집니다.
say-catch = { JOSA($who, "이") } { JOSA($value, "을") } 잡고 실행을 이어 갑니다.
say-blocked = { JOSA($who, "이") } { $now }까지 스레드를 붙잡고 있습니다. 그동안 다른 것은 실행될 수 없습니다.
say-log = { JOSA($who, "이") } “{ $text }” 줄을 출력합니다.
say-uncaught = 아무도 오류를 잡지 않아 런타임이 보고합니다: { $text }

## Narration: promises

say-subscribe = { JOSA($promise, "이") } 아직 대기 중이라 { JOSA($method, "은") } { JOSA($name, "을") } 맡겨 두기만 합니다. 큐에는 아직 들어가지 않습니다.
say-subscribe-combine = { JOSA($combinator, "이") } { $promise }의 결과를 알려 달라고 등록합니다.
say-subscribe-engine = 엔진이 결과를 넘겨주려고 { $promise }의 결과를 기다립니다.
say-fulfilled = { JOSA($promise, "이") } { JOSA($value, "으로") } 이행됩니다.
say-rejected = { JOSA($promise, "이") } { JOSA($value, "으로") } 거부됩니다.
say-settle = { $waiting ->
    [0] { $sentence }
   *[other] { $sentence } 후속 작업 { $waiting }개가 이 결과를 기다리고 있었습니다.
}
say-follow = { JOSA($promise, "이") } { JOSA($leader, "으로") } resolve되었습니다. 대기 상태로 남아 그 결과를 따릅니다.
say-unhandled = { JOSA($promise, "이") } { JOSA($value, "으로") } 거부되었는데 여전히 핸들러가 없습니다.
say-run-adopt = 숨은 마이크로태스크가 { $leader }의 then을 호출해 { JOSA($promise, "이") } 그 결과를 따르게 합니다.
say-run-forward = 숨은 마이크로태스크가 { $promise }의 결과인 { JOSA($value, "을") } 뒤따르는 프로미스에 넘깁니다.
say-run-pass-through = 맞는 핸들러가 없어, 숨은 마이크로태스크가 { $promise }의 결과인 { JOSA($value, "을") } { $derived }에 그대로 넘깁니다.
say-run-after-finally = finally 콜백이 끝나, 숨은 마이크로태스크가 원래 결과를 되살립니다.
say-run-combine = 숨은 마이크로태스크가 { $promise }의 결과인 { JOSA($value, "을") } { $combinator }에 알립니다.
say-run-internal = 엔진이 비동기 반복이나 모듈 처리에 필요한 내부 단계를 마이크로태스크로 실행합니다.

## Narration: the host and the loop

say-hand-over-timer = { JOSA($api, "이") } { JOSA($name, "을") } { $host }에 맡기고, { $delay } 타이머가 시작됩니다.
say-hand-over-network = { JOSA($api, "이") } { $detail } 요청을 { $host }에 맡깁니다. 가상 응답은 { $delay } 뒤에 옵니다.
say-hand-over-idle = { JOSA($api, "이") } { JOSA($name, "을") } { $host }에 맡깁니다. 할 일이 없을 때 실행됩니다.
say-hand-over-listener = { JOSA($api, "이") } { JOSA($name, "을") } { $host }에 등록합니다. 기다리는 대상: { $detail }
say-hand-over = { JOSA($api, "이") } 작업을 { $host }에 맡깁니다. { $delay } 걸리는 동안 코드는 계속 실행됩니다.
say-rearm = 인터벌이 { JOSA($name, "을") } { $due }까지 다시 기다리게 합니다.
say-cancel = { JOSA($name, "이") } 등록에서 빠져 더는 호출되지 않습니다.
say-queue-settled = { JOSA($promise, "이") } { $state }되어 { JOSA($name, "이") } { $queue }에 들어갑니다.
say-queue-await = { JOSA($promise, "이") } { $state }되어 { $name }의 나머지 부분이 { $queue }에 들어갑니다.
say-queue-await-at-once = 기다릴 결과가 이미 있어 { $name }의 나머지 부분이 곧바로 { $queue }에 들어갑니다.
say-queue-already = { JOSA($promise, "이") } 이미 { $state }된 상태라 { JOSA($name, "이") } 곧바로 { $queue }에 들어갑니다.
say-queue-adopt = 다른 프로미스를 따르려면 마이크로태스크가 하나 더 필요합니다. 그 작업이 { $queue }에 들어갑니다.
say-queue-internal = 엔진 내부 단계가 { $queue }에 들어갑니다.
say-queue-user = { $now }에 사용자가 조작해 { JOSA($name, "이") } { $queue }에 들어갑니다.
say-queue-frame = { JOSA($api, "이") } { JOSA($name, "을") } { $queue }에 넣습니다. 다음 화면을 그리기 직전에 실행됩니다.
say-queue-timer = { $line }행의 타이머가 { $now }에 만료되어 { JOSA($name, "이") } { $queue }에 들어갑니다.
say-queue-reply = { $name }의 응답이 { $now }에 도착해 { $queue }에 들어갑니다.
say-queue-idle = 브라우저가 한가해졌거나 제한 시간이 지나 { JOSA($name, "이") } { $queue }에 들어갑니다.
say-queue-done = { $api } 작업이 { $now }에 끝나 { JOSA($name, "이") } { $queue }에 들어갑니다.
say-queue-host = { JOSA($name, "은") } 별도의 차례가 필요해 { $queue }에 들어갑니다.
say-queue-direct = { JOSA($api, "이") } { JOSA($name, "을") } { $queue } 맨 뒤에 넣습니다.
say-take-ticks = 스택이 비어, Node.js가 가장 오래된 틱인 { JOSA($name, "을") } 꺼냅니다.
say-take-microtasks = 스택이 비어, 이벤트 루프가 가장 오래된 마이크로태스크인 { JOSA($name, "을") } 꺼냅니다.
say-take-frames = 프레임 차례이고 남은 마이크로태스크가 없어, 브라우저가 화면을 그리기 전에 { JOSA($name, "을") } 꺼냅니다.
say-take-tasks = 남은 마이크로태스크가 없어, 이벤트 루프가 태스크({ $source }) 하나를 꺼냅니다: { $name }
say-render = 브라우저가 렌더링합니다. 페이지의 변경은 이때 비로소 화면에 나타납니다.
say-idle = 실행할 것이 없어 이벤트 루프가 { $waited } 동안, { $now }까지 기다립니다.
say-end = 스택과 큐가 비었고 기다리는 작업도 없습니다. 실행이 끝났습니다.
say-end-listening = 스택과 큐가 비었습니다. 이벤트를 기다리는 리스너만 남았습니다.
say-exit = Node.js가 종료 코드 { JOSA($status, "으로") } 끝납니다.

## Why

cause-script = 스크립트가 시작되었습니다.
why-late = { JOSA($name, "이") } { $late } 늦었습니다. 시간은 되었지만 { JOSA($culprit, "이") } 스레드를 붙잡고 있었습니다.
wait-not-due = 아직 시간이 되지 않았습니다. { $left } 남았습니다.
wait-no-event = 기다리는 일이 아직 일어나지 않았습니다.
wait-pending = { JOSA($promise, "이") } 아직 대기 중입니다.
wait-stack-busy = 스택이 사용 중입니다. { JOSA($who, "이") } 먼저 끝나야 합니다.
wait-ahead = { $queue }의 작업 { $count }개가 앞에 있습니다.
wait-next-frame = 브라우저의 다음 프레임을 기다립니다.
wait-none = 큐에서 맨 앞입니다. 이벤트 루프의 다음 차례만 기다립니다.
finding-long-task = 이 코드가 스레드를 { $duration } 동안 붙잡아, 프레임 { $frames }개를 놓쳤습니다.
finding-long-callback = 이 코드가 스레드를 { $duration } 동안 붙잡아, 다른 콜백이 실행되지 못했습니다.
finding-starvation = 마이크로태스크 { $count }개가 연달아 실행되어 { JOSA($name, "이") } 계속 기다렸습니다.
finding-never-settled = { JOSA($who, "이") } 끝내 결과가 나오지 않은 프로미스를 기다리느라 재개되지 못했습니다.
finding-unhandled = { JOSA($promise, "이") } 거부되었지만 제때 처리한 코드가 없습니다.
orders-count = { $count ->
    [1] 가능한 순서는 이것뿐입니다
   *[other] 가능한 순서가 { $count }가지입니다
}
orders-at-least = { $count ->
    [1] 다른 순서는 찾지 못했습니다
   *[other] 가능한 순서가 { $count }가지 이상입니다
}
orders-guaranteed = 런타임이 어떤 선택을 해도 이 출력은 바뀌지 않습니다.
orders-either = 런타임은 { JOSA($second, "과") } { $first } 중 어느 쪽이든 먼저 실행할 수 있습니다. 어느 쪽도 틀리지 않습니다.
orders-close = { $source } 태스크 둘의 시각이 너무 가까워 어느 쪽이든 먼저 올 수 있습니다.
orders-cut-short = 탐색을 도중에 멈췄습니다.

## Problems

notice-missing-element = 페이지에 { $subject }에 해당하는 요소가 없습니다.
notice-missing-file = 가상 폴더에 { $subject } 파일이 없습니다.
notice-missing-target = 사용자 조작의 대상인 { $subject } 요소를 찾지 못했습니다.
notice-default-reply = { $subject }에는 “path” 필드만 있는 기본 가상 응답이 왔습니다. 네트워크 표에서 본문을 정할 수 있습니다.
notice-stand-in = 여기서 { JOSA($subject, "은") } 실제 라이브러리가 아닌 간단한 대역입니다.
notice-dialog = 대화 상자가 “{ $subject }” 하고 물어, 기록된 답이나 기본 답을 받았습니다.
notice-other-host = { JOSA($subject, "은") } 다른 호스트의 기능입니다. 실행하려면 호스트를 { JOSA($other, "으로") } 바꾸세요.
notice-library = 스크립트 { JOSA($subject, "은") } 불러오지 않았습니다. 외부 라이브러리는 시뮬레이션하지 않습니다.
syntax-error = { $line }행 { $column }열 구문 오류: { $message }
parser-expected = { $expected } 자리에 { JOSA($found, "이") } 있습니다.
parser-end = 코드의 끝
parser-redeclared = { JOSA($name, "은") } 이미 선언되었습니다.
parser-unexpected = 여기에 올 수 없는 것이 있습니다.
parser-unterminated = 문자열, 주석 또는 정규식이 닫히지 않았습니다.
parser-semicolon = 문이 여기서 끝나야 합니다.
parser-await = await는 async 함수 안이나 모듈 최상위에서만 쓸 수 있습니다.
parser-other = 파서가 코드를 읽지 못했습니다({ $message }).
paste-fences = 마크다운 코드 울타리(```)가 함께 붙여 넣어졌습니다.
paste-line-numbers = 줄 번호가 코드와 함께 복사되었습니다.
paste-curly-quotes = 둥근 따옴표가 있습니다. 자바스크립트에는 곧은 따옴표를 써야 합니다.
paste-invisible = 보이지 않는 문자가 코드와 함께 복사되었습니다.
paste-placeholder = “...”은 생략된 코드를 나타내는 자리 표시입니다.
unsupported = Loopscope는 { JOSA($name, "을") } 시뮬레이션하지 않아, 여기서 실행을 멈춥니다.
crashed = 엔진이 비정상 종료되었습니다({ $detail }). 여기까지의 단계는 남아 있습니다.
limit-endless-loop = { $steps }단계에서 멈췄습니다. 무한 루프이거나 아주 긴 반복이 스레드를 돌려주지 않았습니다{ $place }.
limit-endless-growth = { $steps }단계에서 멈췄습니다. 끝나지 않는 반복 안에서 문자열이나 배열 같은 데이터가 계속 커졌습니다{ $place }.
limit-endless-microtasks = { $steps }단계에서 멈췄습니다. 마이크로태스크가 끝없이 이어져 태스크가 실행되지 못했습니다{ $place }.
limit-endless-tasks = { $steps }단계에서 멈췄습니다. 타이머 같은 태스크가 끝없이 새 태스크를 만들었습니다{ $place }.
limit-never-ends = 실행을 멈췄습니다. 인터벌, 타이머 반복 또는 프레임 루프가 해제되지 않아 이 프로그램은 끝나지 않습니다.
limit-stuck = 실행을 멈췄습니다. 역추적하는 정규식이나 아주 깊이 중첩된 데이터를 다룰 때처럼, 연산 하나가 끝나지 않았습니다{ $place }.
limit-memory = 실행을 멈췄습니다. 문자열이나 배열이 끝없이 커지는 등으로 메모리가 바닥났습니다{ $place }.
limit-nesting = 실행을 멈췄습니다. 코드나 데이터의 중첩이 엔진이 감당하기에 너무 깊습니다{ $place }.
limit-console = 실행을 멈췄습니다. 무한 루프처럼 콘솔에 담을 수 없을 만큼 많이 출력했습니다{ $place }.
limit-source-size = 코드가 { $megabytes }MB보다 커서 실행하지 않았습니다.
limit-cancelled = { $steps }단계에서 실행을 중지했습니다.
cannot-read = { $name } 파일을 읽을 수 없습니다: { $cause }
cannot-write = { $name } 파일을 쓸 수 없습니다: { $cause }
files-in-the-way = Loopscope가 만들지 않았거나 그 뒤에 바뀐 파일({ $names })을 덮어쓰게 됩니다. 그 파일을 옮기거나 다른 이름을 고르세요.
file-too-large = { $megabytes }MB보다 큽니다.
file-encoding = UTF-8 텍스트가 아닙니다. UTF-8로 저장한 뒤 다시 시도하세요.
io-not-found = 그런 파일이나 폴더가 없습니다.
io-denied = 권한이 없습니다.
io-full = 디스크가 가득 찼습니다.
io-folder = 폴더입니다.
say-write-function = 이제 { $name }에 함수가 담겼습니다. 호출하기 전에는 실행되지 않습니다.
say-write-promise = 이제 { $name }에 { $state } 상태의 프로미스가 담겼습니다.
say-call-same-task = 같은 태스크가 이어집니다. { JOSA($call, "이") } 빈 콜 스택에 올라갑니다.
say-hand-over-no-function = { JOSA($api, "이") } 함수가 아니라 { JOSA($detail, "을") } 받았습니다. { $delay } 뒤에 브라우저가 이 텍스트를 코드로 실행합니다.
say-take-in-phase = 남은 틱과 마이크로태스크가 없어, 이벤트 루프가 { $phase } 단계에서 { JOSA($name, "을") } 꺼냅니다.
hidden-microtask = 숨은 마이크로태스크 “{ $label }”
order-first = { $source } 먼저
say-mutate-page = { $code } 때문에 페이지가 바뀝니다. 화면에는 다음 렌더링 뒤에야 나타납니다.
say-mutate-unseen = { $code } 때문에 힙의 객체({ $object })가 바뀝니다.
say-take-task-plainly = 스택이 비어, 이벤트 루프가 태스크({ $source }) 하나를 꺼냅니다: { $name }
