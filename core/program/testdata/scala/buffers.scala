import scala.util.Try
import scala.collection.mutable
import scala.collection.mutable.{ArrayBuffer, ListBuffer, PriorityQueue, Queue, Stack}
val b = ArrayBuffer(1, 2)
b += 3 += 4; b ++= List(5, 2); b -= 2; b.append(6); b.prepend(0); b.insert(1, 9); b(0) = 7; 8 +=: b; b += (1, 1); b --= List(1)
println((b.toList, b.remove(0), b.clone(), b.length))
b.remove(0, 2); b.trimEnd(1); b.dropInPlace(1); b.insertAll(1, List(4, 4))
println(b)
println(b.sortInPlace().toList :: b.mapInPlace(_ * 2).toList :: b.filterInPlace(_ > 4).toList :: b.sortInPlaceBy(-_).toList :: Nil)
val l = new ListBuffer[(String, Int)]
l += (("a", 1)); l += "b" -> 2; l.append(("c", 3))
println((l, l.toList, l.result(), l.toMap, ListBuffer.empty[Int], mutable.Buffer(1), new ArrayBuffer[Int](10), ArrayBuffer.fill(2)(0)))
var alias = b
alias += 100
var fixed = List(1)
val before = fixed
fixed :+= 2; fixed ::= 0; fixed ++= List(3); fixed +:= 9
println((b.last, fixed, before))
val q = Queue(1, 2)
q.enqueue(3); q += 4; q.enqueue(5, 6)
println((q.dequeue(), q.front, q.toList, q, q.map(_ + 1), Try(Queue[Int]().dequeue())))
val s = Stack[Int]()
s.push(1); s.push(2).push(3)
println((s.pop(), s.top, s, Try(Stack[Int]().pop()), mutable.ArrayDeque(1, 2).removeLast()))
val heap = PriorityQueue(3, 9, 1, 7, 5, 8)
println(heap)
heap.enqueue(6); heap += 10; heap ++= List(2, 11, 4)
println(heap.toList)
println((heap.dequeue(), heap.head, heap.size, heap.toList, heap.clone().dequeueAll, Try(PriorityQueue[Int]().dequeue())))
val least = PriorityQueue.empty[(String, Int)](Ordering.by[(String, Int), Int](_._2).reverse)
for (p <- List("a" -> 3, "b" -> 1, "c" -> 3, "d" -> 2, "e" -> 5, "f" -> 3)) { least.enqueue(p); if (least.size > 3) least.dequeue() }
println((least.toList, least.dequeueAll, least.isEmpty, new PriorityQueue[Int]()(Ordering.Int.reverse).addAll(List(2, 1, 3)).head))
val builder = List.newBuilder[Int]
builder += 1; builder ++= List(2)
println(builder.result())
val grid = Array.ofDim[Int](2, 2)
grid(0)(1) = 5; grid(1)(1) += 2
println(grid.map(_.mkString(" ")).mkString("/"))
